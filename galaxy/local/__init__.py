"""A Galaxy for one computer, as `galaxy/serve` starts it. It needs only the standard library."""
