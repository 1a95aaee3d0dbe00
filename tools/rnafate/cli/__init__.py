"""One small file per command: declare the options, call the library, write the result."""
