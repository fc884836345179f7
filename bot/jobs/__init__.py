"""Work that falls due: syncs, posts, nudges, recounts and training."""
