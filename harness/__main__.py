from bj_bench.harness.cli import main

main()
