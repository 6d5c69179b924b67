.PHONY: all
all:
	@cmake -S . -B build >/dev/null
	@cmake --build build

-include scripts/make/*.mk
