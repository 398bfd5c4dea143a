"""Names of people, organisations, places, products and works: where they stand, and what each is a kind of."""
