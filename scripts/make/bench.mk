.PHONY: bench bench-docs

REPEATS ?= 3
YARDSTICK := $(wildcard ../shared/yardstick/yardstick.c)
BENCH_OBJECTS := $(patsubst bench/%,build/bench/%.o,$(wildcard bench/*.c bench/*.cpp))
BENCH_FLAGS := -O2 -g -Wall -Wextra -Wconversion -Wshadow -Iinclude
BENCH_BINDINGS := $(foreach name,lua python web,$(if $(ONLY),$(findstring $(name),$(ONLY)),$(name)))

bench: $(BENCH_BINDINGS:%=deps-%) with-bench ## measure the speed; ONLY=online MAPS=dao REPEATS=1 narrow it
	@$(MAKE) --silent build/bench/measure $(if $(YARDSTICK),build/bench/yardstick)
	@/usr/bin/python3 bench/run.py --only "$(ONLY)" --maps "$(MAPS)" --repeats "$(REPEATS)"

bench-docs: deps-plot ## write the last results into docs/performance.md
	@/usr/bin/python3 bench/publish.py

build/bench/yardstick: $(YARDSTICK)
	$(CC) -O2 -o $@ $< -lm

build/bench/%.c.o: bench/%.c $(wildcard bench/*.h include/waygrid/*.h)
	@mkdir -p $(@D)
	$(CC) -std=c11 $(BENCH_FLAGS) -c -o $@ $<

build/bench/%.cpp.o: bench/%.cpp $(wildcard bench/*.h include/waygrid/*.h)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(BENCH_FLAGS) -isystem /usr/include/opencv4 -c -o $@ $<

build/bench/measure: $(BENCH_OBJECTS) build/libwaygrid.a
	$(CXX) -o $@ $^ -ltcod -lopencv_imgproc -lopencv_core \
	    $$(pkg-config --libs libpng libturbojpeg yaml-0.1 jansson expat zlib)
