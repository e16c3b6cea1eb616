"""What a notebook calls. This runs inside the kernel, and imports no other step."""
