"""Reports and fair-play flags."""
