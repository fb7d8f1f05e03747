# The steps of .ci/run, and what each waits for. Two run at a time. The longest
# are listed first, so that the short ones fill the time that is left.
STEPS := debian test tarball site bench git gctorture demo scripts
STEP = .ci/step $@
# Each step has one core.
export TESTTHAT_CPUS := 1

.PHONY: all $(STEPS) apt lint install dist
all: $(STEPS)

# apt serves one caller at a time, so what the later steps share is fetched first.
apt:
	$(STEP) bash -ec '. tools/get-r.sh; get_browser; get_latex; has pdflatex; \
	  has checkbashisms || apt_install devscripts'

# Debian's R builds in a copy, since two builds cannot share src/. It saves time
# by leaving out the optimising that is done at the link.
debian: apt
	rm -rf out/ci/debian
	mkdir out/ci/debian
	git archive HEAD | tar -x -C out/ci/debian
	$(STEP) env CHANCEGAMES_R=apt CARGO_PROFILE_RELEASE_LTO=off make -C out/ci/debian test-r

lint:
	$(STEP) make lint

# The benchmarks' packages are fetched now, while no other step is using this R.
install: lint
	$(STEP) tools/with-r bench true

dist: install
	$(STEP) make dist

test: apt dist
	$(STEP) env CHANCEGAMES_NO_SKIPS=true make test

tarball git: apt dist
	$(STEP) tools/with-r dev tools/check-install $@

# R CMD check runs the examples.
site: apt dist
	$(STEP) make site EXAMPLES=false

demo: apt dist
	$(STEP) make demo

bench: dist
	$(STEP) make bench SIZE=tiny

gctorture: dist
	$(STEP) make stress ONLY=gctorture

scripts: apt dist
	$(STEP) tools/test-scripts
