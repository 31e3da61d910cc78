"""Whether a text repeats the items. Only equal words pass; similarity merely pairs what is left."""
