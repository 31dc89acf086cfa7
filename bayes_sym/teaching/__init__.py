"""From a problem to the class and back: sheets, marks and feedback."""
