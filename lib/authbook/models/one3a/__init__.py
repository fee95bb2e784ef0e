"""ONE3A's two steps: generating rows, and selecting features."""
