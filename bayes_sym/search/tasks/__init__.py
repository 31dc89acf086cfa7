"""One module for each kind of task. Each ends in a call of `certify`, or in `unknown`."""
