BEGIN TRANSACTION;
CREATE TABLE candidates (
        id INTEGER PRIMARY KEY, ontology TEXT NOT NULL, key TEXT NOT NULL, kind TEXT NOT NULL, label TEXT NOT NULL,
        records INTEGER NOT NULL, pages INTEGER NOT NULL, evidence TEXT NOT NULL, UNIQUE (key, ontology));
INSERT INTO "candidates" VALUES(1,'urn:deepweb-annotator:book','pennedby','label','Penned by',6,1,'{"spellings":{"Penned by":6},"guesses":{"author":6},"samples":[{"value":"Ines Harlow","before":"The Salt Road Penned by: ","after":" Shelf mark: QA-17 $12.99","source":null,"concept":"author"},{"value":"Tom Okafor","before":"A Winter in the Orchard Penned by: ","after":" Shelf mark: QA-27 $8.49","source":null,"concept":"author"},{"value":"Maria Castell","before":"Letters from a Lighthouse Penned by: ","after":" Shelf mark: QA-37 $21.75","source":null,"concept":"author"}],"values":["Ines Harlow","Tom Okafor","Maria Castell","James Pellow","Helen Marsh","Paul Hartigan"]}');
INSERT INTO "candidates" VALUES(2,'urn:deepweb-annotator:book','shelfmark','label','Shelf mark',6,1,'{"spellings":{"Shelf mark":6},"guesses":{},"samples":[{"value":"QA-17","before":"The Salt Road Penned by: Ines Harlow Shelf mark: ","after":" $12.99","source":null,"concept":null},{"value":"QA-27","before":"A Winter in the Orchard Penned by: Tom Okafor Shelf mark: ","after":" $8.49","source":null,"concept":null},{"value":"QA-37","before":"Letters from a Lighthouse Penned by: Maria Castell Shelf mark: ","after":" $21.75","source":null,"concept":null}],"values":["QA-17","QA-27","QA-37","QA-47","QA-57","QA-67"]}');
CREATE TABLE decisions (
        id INTEGER PRIMARY KEY, batch INTEGER NOT NULL, ontology TEXT NOT NULL, key TEXT NOT NULL,
        lesson TEXT NOT NULL, who TEXT NOT NULL, at TEXT NOT NULL, undone_by TEXT, undone_at TEXT);
INSERT INTO "decisions" VALUES(1,1,'urn:deepweb-annotator:book','pennedby','{"action":"subconcept","label":"Penned by","concept":"author","names":["Penned by"]}','desk','2027-01-04T16:16:17+00:00',NULL,NULL);
CREATE TABLE ontologies (iri TEXT PRIMARY KEY, name TEXT NOT NULL, origin TEXT NOT NULL);
INSERT INTO "ontologies" VALUES('urn:deepweb-annotator:book','book','book');
CREATE TABLE pages (
        ontology TEXT NOT NULL, digest TEXT NOT NULL, tallies TEXT NOT NULL, PRIMARY KEY (ontology, digest));
INSERT INTO "pages" VALUES('urn:deepweb-annotator:book','1d3d54ec384444c7ccd7d5b0','[{"key":"pennedby","kind":"label","records":6,"spellings":{"Penned by":6},"guesses":{"author":6},"samples":[],"values":[]},{"key":"shelfmark","kind":"label","records":6,"spellings":{"Shelf mark":6},"guesses":{},"samples":[],"values":[]}]');
CREATE TABLE samples (
        id INTEGER PRIMARY KEY AUTOINCREMENT, template TEXT NOT NULL, ontology TEXT NOT NULL, digest TEXT NOT NULL,
        facts TEXT NOT NULL, page BLOB NOT NULL, UNIQUE (template, digest));
CREATE INDEX queue ON candidates (records DESC, pages DESC, id, key, ontology, kind, label);
CREATE INDEX decided ON decisions (key, ontology) WHERE undone_at IS NULL;
COMMIT;
PRAGMA user_version = 1;
