"""The benchmarks beside the peers, and the pictures in the docs."""
