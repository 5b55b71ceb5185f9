"""From a spreadsheet's file to its rows."""
