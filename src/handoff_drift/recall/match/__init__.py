"""Where a reply holds each rule. Only the same words pass; likeness merely pairs."""
