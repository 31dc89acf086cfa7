"""What deriving by hand needs beside the theorems."""
