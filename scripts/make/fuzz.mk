.PHONY: fuzz

FUZZ_SECONDS ?= 600

fuzz: deps-build deps-fuzz ## fuzz each parser for FUZZ_SECONDS (600); ONLY="bmp text" picks some
	@JOBS=$(JOBS) tests/fuzz/run $(FUZZ_SECONDS) $(ONLY)
