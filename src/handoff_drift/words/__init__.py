"""What words mean, in each language that drift knows."""
