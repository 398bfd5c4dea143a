"""The local web app: pages that call the client's methods, and show the answers."""
