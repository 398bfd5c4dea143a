"""The nodes of proper names: which forms are one name, and keeping the nodes true."""
