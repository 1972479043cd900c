"""What `verify` looks for, with a file for each kind of data. Each check takes a connection and an `OnProgress`."""
