// $name: a constraint, which takes its index with it. No result.
DROP CONSTRAINT $name IF EXISTS
