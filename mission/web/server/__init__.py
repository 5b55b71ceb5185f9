"""The server listens for requests, checks the browser's key and runs each page's handler."""
