"""Runs the pages in the browser itself, under Pyodide, from a static site."""
