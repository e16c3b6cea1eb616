"""Render a snapshot as a site, with Jupyter Book.

``stage`` lays out what Sphinx reads. ``builder`` runs it in a process of its own, with
``extension``, ``renderer`` and ``glossary``. ``rendering`` then finishes and checks each page.
"""
