// The acts most cited by a topic's laws, or by its paragraphs if it is a topic of case law.
// `citing` counts documents, not mentions; a `stub` is cited but not loaded.
WITH
  'laws-1' AS topic  // a topic's id or name
MATCH (:Topic {id: topic})<-[:SUBTOPIC_OF*0..1]-(:Topic)<-[:HAS_TOPIC {rank: 1}]-(s)
WHERE NOT s:Judgment
MATCH (s)<-[:HAS_PARAGRAPH*0..1]-(d:Document)
// as_of, in_force: d
WITH s, d.id AS citer
MATCH (s)-[:HAS_ARTICLE*0..1]->()-[:CITES|AMENDS|REPEALS]->(target)
WITH target, collect(citer) AS citers
MATCH (target)<-[:HAS_ARTICLE*0..1]-(cited:Law)
// as_of, in_force: cited
WITH cited, cited.id AS own, citers
UNWIND citers AS citer
WITH cited, citer
WHERE citer <> own
WITH cited, count(DISTINCT citer) AS citing
RETURN cited.id AS id, cited.title AS title, cited.stub AS stub, citing
ORDER BY citing DESC, id
LIMIT 20
