// Whether a transaction holds the writers' lock or waits for it. Returns `found`.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.semgraph = 'writing'
RETURN count(*) > 0 AS found
