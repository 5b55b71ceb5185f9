"""The rules of the tabletop missions: a shared table and forces, and a sheet for each mission."""
