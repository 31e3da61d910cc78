"""What the hosts' `transcript.py` modules build on. The formats are unstable, so unknown records are skipped."""
