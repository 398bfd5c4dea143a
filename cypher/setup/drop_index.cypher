// $name: an index. No result.
DROP INDEX $name IF EXISTS
