"""Streams any host's transcript. The formats are unstable, so unknown records are skipped."""
