"""What the proofs are made with: chains of rewrites, everyday algebra, and theorems that nothing divides by zero."""
