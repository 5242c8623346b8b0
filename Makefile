# Each command sets up what it needs, so each works alone in a fresh clone.
PYTHON ?= python3
PORT ?= 8000
# Jupyter refuses to start as root, as in a container, unless it is told to.
LAB_FLAGS ?= $(if $(filter 0,$(shell id -u)),--allow-root)

BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
# The book's matrices are small, and threads only get in each other's way.
export OMP_NUM_THREADS ?= 1
# Python compiles the modules that are used, which is quicker than pip compiling them all.
export PIP_COMPILE := 0
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve book pdf runtime bundle pictures lab notebooks check test test-all test-python nbval lint test-install test-engines bench lock version preview clean

SERVE := "$(BIN)/python" -u -m http.server $(PORT) --bind 127.0.0.1 --directory
# Where there is Node, an edit to a script or a style sheet shows without a separate step.
TRY_BUNDLE = if command -v npm >/dev/null; then $(MAKE) --no-print-directory --silent bundle \
	|| echo "The scripts were not bundled again, so the site has the committed ones."; fi
# Without the runtime the site is still worth reading, and the build says what is missing.
TRY_RUNTIME = $(MAKE) --no-print-directory --silent runtime 2>/dev/null || true

serve: .venv/.reader
	@$(TRY_BUNDLE)
	$(MAKE) --no-print-directory book
	$(SERVE) _build/html

# One page, as in `make preview ONLY=03`. No other notebook is run.
preview: .venv/.developer
	@$(TRY_BUNDLE)
	@$(TRY_RUNTIME)
	"$(BIN)/python" -m tools.version
	"$(BIN)/python" -m tools.preview $(ONLY)
	$(SERVE) _build/preview/html

book: version
	@$(TRY_RUNTIME)
	"$(BIN)/jupyter-book" build . --warningiserror --keep-going

# The second build puts the PDF into each page's download menu.
pdf: .venv/.developer runtime book
	"$(BIN)/python" -m tools.browser
	"$(BIN)/python" -m tools.pdf
	$(MAKE) book

runtime: .runtime/site/licences.txt

bundle: node_modules/.installed
	npm run --silent bundle

pictures: .venv/.developer book
	"$(BIN)/python" -m tools.browser
	"$(BIN)/python" -m tools.pictures

lab: .venv/.reader
	"$(BIN)/jupyter" lab --ip 127.0.0.1 --LabApp.default_url=/lab/tree/book/03-learning-rate.ipynb $(LAB_FLAGS)

notebooks: .venv/.developer
	"$(BIN)/python" -m tools.textbook_page
	"$(BIN)/python" -m tools.notebooks $(ONLY)
	"$(BIN)/python" -m tools.version

version: .venv/.reader
	"$(BIN)/python" -m tools.version

# For everyday use: all that needs no notebook run and no browser.
check: lint
	"$(BIN)/pytest" -q -n 2 tests --ignore tests/browser --ignore tests/install --ignore tests/engines

# The site is built from the outputs of nbval's run, so each notebook runs once.
# The version is tested first, because the build would raise it.
test: .venv/.developer runtime
	"$(BIN)/pytest" -q tests/test_version.py
	$(MAKE) nbval
	$(MAKE) -j 2 book check
	"$(BIN)/python" -m tools.browser
	"$(BIN)/pytest" -q -n 2 tests/browser

# The slowest browser tests take a sample of their cases, to keep `make test` short.
test-all:
	EVERY_CASE=1 $(MAKE) test

test-python: check nbval

nbval: .venv/.developer
	"$(BIN)/pytest" -q -n 2 --dist loadscope -p tools.keep_outputs --nbval book

lint: .venv/.developer node_modules/.installed
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	npm run --silent check

# Slow: builds clean environments with $(PYTHON), as a reader or Binder would.
test-install: .venv/.developer book
	INSTALL_PYTHON="$(PYTHON)" "$(BIN)/pytest" -q tests/install

# Firefox and WebKit. tools.engines installs them on Debian, or says what is missing.
test-engines: .venv/.developer runtime book
	"$(BIN)/python" -m tools.engines
	xvfb-run --auto-servernum "$(BIN)/pytest" -q tests/engines

bench: .venv/.developer runtime book
	"$(BIN)/python" -m tools.browser
	"$(BIN)/python" -m benchmarks $(ONLY)

# Move every package to its newest version that the others allow, on any system and tested Python.
# npm works in an empty folder, since beside node_modules it would lock this system's binaries alone.
lock: .venv/.reader
	"$(BIN)/python" -m pip install --quiet uv
	grep -v -e '^--constraint' -e tested-pythons requirements.txt | "$(BIN)/uv" pip compile - pyproject.toml \
		--quiet --extra dev --upgrade --prerelease disallow --universal --python-version 3.11 --fork-strategy fewest \
		--no-emit-package linreg-lab --no-annotate --custom-compile-command "make lock" -o constraints.txt
	rm -rf _build/lock && mkdir -p _build/lock && cp package.json .npmrc _build/lock
	cd _build/lock && npm install --package-lock-only --no-audit --no-fund
	mv _build/lock/package-lock.json .

clean:
	rm -rf _build

.venv/.reader: requirements.txt constraints.txt pyproject.toml
	$(PYTHON) tools/environment.py
	touch $@

.venv/.developer: .venv/.reader
	"$(BIN)/python" -m pip install -r requirements.txt -e ".[dev]"
	touch $@

.runtime/site/licences.txt: node_modules/.installed tools/runtime.py tools/fonts.py tools/bytecode.mjs linreg_book/runtime/editor.js linreg_book/search/finder.js linreg_book/site/theme/fonts.py | .venv/.reader
	"$(BIN)/python" -m tools.runtime

node_modules/.installed: package.json package-lock.json
	@if command -v npm >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update && apt-get install -y nodejs npm; \
	else \
		echo "Node 18.18 or later is missing, with its npm. Install it from https://nodejs.org or your package manager."; \
		exit 1; \
	fi
	npm ci --no-audit --no-fund --fetch-retries=1
	touch $@
