// The constraints and indexes, one statement each. No parameters and no result.
CREATE CONSTRAINT semgraph_store IF NOT EXISTS FOR (n:SemgraphStore) REQUIRE n.format IS UNIQUE;
CREATE CONSTRAINT semgraph_guard IF NOT EXISTS FOR (n:SemgraphFormat2) REQUIRE n.locked IS UNIQUE;
CREATE CONSTRAINT semgraph_collection IF NOT EXISTS FOR (n:SemgraphCollection) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT semgraph_vectors IF NOT EXISTS FOR (n:SemgraphVectors) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT semgraph_synset_id IF NOT EXISTS FOR (n:Synset) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT semgraph_synset_name IF NOT EXISTS FOR (n:Synset) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT semgraph_lemma IF NOT EXISTS FOR (n:Lemma) REQUIRE n.form IS UNIQUE;
CREATE CONSTRAINT semgraph_document IF NOT EXISTS FOR (n:TaggedDocument) REQUIRE (n.collection, n.id) IS UNIQUE;
CREATE INDEX semgraph_document_collection IF NOT EXISTS FOR (n:TaggedDocument) ON (n.collection);
CREATE INDEX semgraph_document_source IF NOT EXISTS FOR (n:TaggedDocument) ON (n.source);
CREATE CONSTRAINT semgraph_columns IF NOT EXISTS FOR (n:SemgraphColumns) REQUIRE (n.collection, n.source) IS UNIQUE;
CREATE INDEX semgraph_document_columns IF NOT EXISTS FOR (n:TaggedDocument) ON (n.collection, n.typed_with);
CREATE CONSTRAINT semgraph_topic IF NOT EXISTS FOR (n:SearchTopic) REQUIRE (n.collection, n.name) IS UNIQUE;
CREATE INDEX semgraph_topic_collection IF NOT EXISTS FOR (n:SearchTopic) ON (n.collection);
CREATE CONSTRAINT semgraph_name IF NOT EXISTS FOR (n:ProperName) REQUIRE (n.collection, n.key) IS UNIQUE;
CREATE INDEX semgraph_name_last_word IF NOT EXISTS FOR (n:ProperName) ON (n.collection, n.last_word);
CREATE INDEX semgraph_document_denied IF NOT EXISTS FOR (n:TaggedDocument) ON (n.collection, n.id, n.broad_denied);
CREATE VECTOR INDEX semgraph_document_vector IF NOT EXISTS FOR (n:TaggedDocument) ON n.vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
CREATE INDEX semgraph_document_weights IF NOT EXISTS FOR (n:TaggedDocument) ON (n.collection, n.id, n.size, n.broad_weights);
CREATE VECTOR INDEX semgraph_passage_vector IF NOT EXISTS FOR (n:TextPassage) ON n.vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
CREATE INDEX semgraph_passage_unencoded IF NOT EXISTS FOR (n:TextPassage) ON (n.unencoded_in);
CREATE FULLTEXT INDEX semgraph_passage_text IF NOT EXISTS FOR (n:TextPassage) ON EACH [n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
CREATE FULLTEXT INDEX semgraph_document_text IF NOT EXISTS FOR (n:TaggedDocument) ON EACH [n.title, n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
