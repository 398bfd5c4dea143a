// The `state` of the documents' vector index, or no row if the store lacks it. No parameters.
SHOW VECTOR INDEXES YIELD name, state
WHERE name = 'semgraph_document_vector'
RETURN state
