"""Turns the results of heddle_benchmarks, heddlec and the peers into tables."""
