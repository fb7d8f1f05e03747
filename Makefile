# tools/with-r gets what each target needs, and says so first. Output goes to out/.
WITH := tools/with-r
export PATH := $(PATH):$(HOME)/.cargo/bin
# A Mac's make would look for a bare `cargo` on the PATH that it started with.
CARGO := env cargo
# A background job starts with Ctrl-C ignored, and some tests send it.
ALLOW_CTRL_C := perl -e '$$SIG{INT} = "DEFAULT"; exec @ARGV or die $$!'

.PHONY: demo test test-rust test-r lint format docs site bench stress dist binary clean

demo:
	@$(WITH) use Rscript tools/demo.R

# Rust's tests use the time in which R's are waiting.
test:
	@tools/give-way $(MAKE) -s test-rust & rust=$$!; $(MAKE) -s test-r; r=$$?; wait $$rust && exit $$r

test-rust:
	$(CARGO) test --manifest-path src/rust/Cargo.toml --target-dir out/cargo \
	  --locked --quiet --package chancegames-engine

# `make test-r ONLY="board monty"` runs the files whose names match.
test-r:
	@$(WITH) test $(ALLOW_CTRL_C) Rscript tools/test.R $(ONLY)

lint:
	@$(WITH) dev tools/lint

format:
	$(CARGO) fmt --manifest-path src/rust/Cargo.toml --all
	@bash -c '. tools/get-r.sh && get_program air && air format .'

docs:
	@$(WITH) dev Rscript tools/document.R
	@$(WITH) dev tools/notices

# `make site EXAMPLES=false` shows the examples without running them.
site:
	@$(WITH) dev Rscript tools/site.R $(EXAMPLES)

# `make bench SIZE=tiny` only shows that each benchmark runs.
bench:
	@$(WITH) bench Rscript bench/run.R $(if $(SIZE),--$(SIZE)) $(ONLY)

stress:
	@$(WITH) use $(ALLOW_CTRL_C) Rscript tools/stress.R $(ONLY)

dist:
	@$(WITH) test tools/dist

binary: dist
	@$(WITH) test tools/binary

clean:
	rm -rf out

# The images are committed, so that knitting the vignettes needs no Graphviz.
# The reports' charts are PNG, because PDF and Word take no SVG.
.PHONY: flowcharts
flowcharts:
	@bash -ec '. tools/get-r.sh; has dot || get_program graphviz; \
	  for chart in vignettes/flowcharts/*.dot; do dot -Tsvg -o "$${chart%.dot}.svg" "$$chart"; done; \
	  for chart in inst/homework/flowcharts/*.dot; do dot -Tpng -Gdpi=144 -o "$${chart%.dot}.png" "$$chart"; done'

.PHONY: play figures sounds example-download

# `make play PORT=8080` chooses the port.
play:
	@$(WITH) play Rscript tools/play.R $(PORT)

figures:
	@$(WITH) test Rscript tools/figures.R

sounds:
	@$(WITH) use Rscript tools/sounds.R

example-download:
	@$(WITH) test Rscript tools/example-download.R

# These fetch large, pinned toolchains, or take long, so .ci/run leaves them out.
.PHONY: web serve-web test-web test-arm test-avx512

web:
	@tools/web

serve-web: web
	@bash -ec '. tools/web-tools.sh; get_web_tools; exec node web/serve.js out/web $(PORT)'

test-web: web
	@tools/test-web

test-arm:
	@tools/test-arm

test-avx512:
	@tools/test-avx512
