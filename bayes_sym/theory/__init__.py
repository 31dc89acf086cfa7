"""The mathematics, in teaching order: `definition`, `addition`, `counting`, `product_rule`, `total_probability`,
`bayes`, `independence`, `graphoid`, `expectation` and `variance`.

Each theorem is one record: its name, where it applies, and its proof as a chain of rewrites. `derive:` prints that
proof, `= ?` uses it, and users apply it by hand. A mistake here makes the kernel refuse; it proves nothing.
"""
