"""Tables with a header, as people, R and spreadsheets save them."""
