"""The comparator. Only equal words pass; similarity merely pairs what is left."""
