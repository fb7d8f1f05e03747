# tools/with-r gets what each target needs, and says so first. Output goes to out/.
WITH := tools/with-r
export PATH := $(PATH):$(HOME)/.cargo/bin

.PHONY: demo test test-rust test-r lint format docs site bench stress dist binary clean

demo:
	@$(WITH) use Rscript tools/demo.R

test: test-rust test-r

test-rust:
	cargo test --manifest-path src/rust/Cargo.toml --target-dir out/cargo \
	  --locked --quiet --package chancegames-engine

# `make test-r ONLY="board monty"` runs the files whose names match.
test-r:
	@$(WITH) test Rscript tools/test.R $(ONLY)

lint:
	@$(WITH) dev tools/lint

format:
	cargo fmt --manifest-path src/rust/Cargo.toml --all
	@bash -c '. tools/get-r.sh && get_program air && air format .'

docs:
	@$(WITH) dev Rscript tools/document.R

site:
	@$(WITH) dev Rscript tools/site.R

bench:
	@$(WITH) test Rscript bench/run.R $(ONLY)

stress:
	@$(WITH) use Rscript tools/stress.R $(ONLY)

dist:
	@$(WITH) test tools/dist

binary: dist
	@$(WITH) test tools/binary

clean:
	rm -rf out

# The images are committed, so that knitting the vignettes needs no Graphviz.
.PHONY: flowcharts
flowcharts:
	@bash -ec '. tools/get-r.sh; has dot || get_program graphviz; \
	  for chart in vignettes/flowcharts/*.dot; do dot -Tsvg -o "$${chart%.dot}.svg" "$$chart"; done'

.PHONY: play sounds

# `make play PORT=8080` chooses the port.
play:
	@$(WITH) play Rscript tools/play.R $(PORT)

sounds:
	@$(WITH) use Rscript tools/sounds.R
