"""Stored steps: slow calls whose values are committed with the book. This runs inside the kernel.

``steps`` is what a notebook calls. ``keys`` and ``code`` file a call under all that it depends on,
``opened`` sees its files, ``values`` turns its result into data, and ``files`` holds that.
"""
