import pytest

from titolario.ingest.items import Row
from titolario.ingest.laws import read_law


@pytest.mark.parametrize(
    "text",
    [
        "Ogni pagina reca <b>il nome</b> dell'ente e nessun <script>codice</script> esterno.",
        "Il paragrafo si apre con <p> e si chiude con </p> nel file <!-- senza commenti.",
    ],
)
def test_tags_that_an_act_quotes_stay(text):
    law = read_law(Row("acts.csv", "a", text, title=text))
    assert law.title.rstrip(".") == law.articles[0].text.rstrip(".") == text.rstrip(".")


@pytest.mark.parametrize(
    "text", ["<p>La pesca &egrave; <b>libera</b>.</p><p>Il mare no.</p>", "La pesca è libera.<br>Il mare no."]
)
def test_html_that_lays_out_an_act_goes(text):
    [article] = read_law(Row("acts.csv", "a", text)).articles
    assert " ".join(article.text.split()) == "La pesca è libera. Il mare no."
