"""The manual names all that there is and nothing else, and its links lead somewhere."""

import re
import tomllib

import pytest
import typer.main

from tests.conftest import ROOT
from tests.manual.pages import BLOCK, PAGES, read
from titolario import queries
from titolario.cli import app

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*[a-z]")
VARIABLE = r"(?:TITOLARIO|NEO4J|OPENAI|ANTHROPIC)_[A-Z_]+[A-Z]"
SOURCE = "\n".join(path.read_text("utf-8") for path in (ROOT / "titolario").rglob("*.py"))
# What a call of `fetch` asks for, and how a reply is printed, are no settings.
NO_SETTINGS = {"--json", "--years", "--type", "--collection", "--since", "--loaded", "--list"}


def options_by_command(group):
    found = {}
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        found[name] = [option for option in command.params if option.opts[0].startswith("--")]
        if hasattr(command, "list_commands"):
            found |= {f"{name} {inner}": options for inner, options in options_by_command(command).items()}
    return found


COMMANDS = options_by_command(typer.main.get_command(app))


def options_of(*commands):
    return {option.opts[0] for command in commands for option in COMMANDS[command]}


def test_the_settings_page_has_every_variable_and_no_other():
    assert set(re.findall(VARIABLE, read("settings.md"))) == set(re.findall(f'"({VARIABLE})"', SOURCE))


def test_the_settings_page_has_every_setting_with_its_variable_and_default():
    rows = [line for line in read("settings.md").splitlines() if line.startswith("| `--")]
    for command in ("run", "ingest", "enrich", "serve", "fetch"):
        for option in COMMANDS[command]:
            if (name := option.opts[0]) in NO_SETTINGS:
                continue
            [row] = [row for row in rows if f"`{name}`" in row.split("|")[1]]
            cells = [cell.strip(" `") for cell in row.split("|")]
            assert not option.envvar or f"`{option.envvar}`" in row, row
            assert not option.default or str(option.default) in cells, row


def test_the_settings_page_has_every_extra():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    table = read("settings.md").partition("## Extras")[2]
    assert [extra for extra in extras if f"`{extra}`" not in table] == []


def test_every_command_option_and_named_query_is_in_the_manual():
    names = [*(command.split()[-1] for command in COMMANDS), *queries.catalogue()]
    assert [name for name in names if not re.search(f"`{name}[ `]", read("commands.md"))] == []
    assert options_of(*COMMANDS) - set(OPTION.findall("\n".join(map(read, PAGES)))) == set()


@pytest.mark.parametrize("page", PAGES)
def test_commands_are_shown_with_options_that_they_have(page):
    """This reaches the examples that cannot be run, too."""
    text = read(page).replace("\\\n", "")
    for name, rest in re.findall(r"(?<!from |exec )\btitolario ([a-z]+)([^`#|\n]*)", text):
        own = [command for command in COMMANDS if command.split()[0] == name]
        assert own and set(OPTION.findall(rest)) <= options_of(*own) | {"--help"}, name + rest


def anchors(path):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", path.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(folder, name, anchor):
    target = folder / name
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page))
    folder = PAGES[page].parent
    assert [
        (name, anchor) for name, anchor in links if not leads_somewhere(folder, name or page, anchor)
    ] == []


def test_the_readme_leads_to_every_page_and_the_code_to_none_that_is_gone():
    assert set(re.findall(r"docs/([\w-]+\.md)", read("README.md") + SOURCE)) == PAGES.keys() - {"README.md"}
