// Drop an index of native values. $name. No result.
DROP INDEX $name IF EXISTS
