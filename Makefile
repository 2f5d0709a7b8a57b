# BASELINE is a C program of the same models, to time them against; see docs/performance.md.
BASELINE ?= ../shared/baseline/plain.c
TOOLS := $(CURDIR)/.tools
LINT_VERSION := v2.12.2
LINT := $(TOOLS)/$(LINT_VERSION)/golangci-lint

PREFIX ?= $(HOME)/.local
VERSION := $(shell sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)
LINUX = crucis-$(VERSION)-linux-$(shell go env GOARCH)
WINDOWS := crucis-$(VERSION)-windows-amd64
FOR_WINDOWS := GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc
# A released program holds no path of the machine that built it.
RELEASE := go build -trimpath

.PHONY: run build install uninstall package package-linux package-windows notices test race lint bench fuzz

run: build
	@sh .ci/packages window
	./crucis

build:
	@sh .ci/packages build
	@echo "Building. The first time takes a few minutes."
	go build -o crucis .

install: build
	@sh .ci/packages window
	@sh .ci/release/stage dist/local
	@sh dist/local/install.sh "$(DESTDIR)$(PREFIX)"

uninstall:
	@sh .ci/release/install.sh --remove "$(DESTDIR)$(PREFIX)"

package: package-linux package-windows

package-linux:
	@sh .ci/packages build package
	$(RELEASE) -ldflags '-s -w' -o crucis .
	sh .ci/release/stage dist/$(LINUX)
	sh .ci/release/libraries dist/$(LINUX)
	tar -C dist --owner=0 --group=0 -czf dist/$(LINUX).tar.gz $(LINUX)

# On Windows one program cannot both open without a console and print to one.
package-windows:
	@sh .ci/packages windows
	rm -rf dist/$(WINDOWS) dist/$(WINDOWS).zip
	$(FOR_WINDOWS) $(RELEASE) -ldflags '-s -w -H windowsgui' -o dist/$(WINDOWS)/crucis.exe .
	$(FOR_WINDOWS) $(RELEASE) -ldflags '-s -w' -o dist/$(WINDOWS)/crucis-console.exe .
	cp -R README.md CHANGELOG.md NOTICES.txt docs dist/$(WINDOWS)
	cd dist && zip -qr $(WINDOWS).zip $(WINDOWS)

notices:
	sh .ci/release/notices > NOTICES.txt

test:
	@sh .ci/packages build window test
	go test -p 1 -timeout 40m ./...

race:
	@sh .ci/packages build window test
	go test -race -p 1 -timeout 120m ./...

lint: $(LINT)
	@sh .ci/packages build
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	@[ "$$(sh .ci/release/notices | grep '^========')" = "$$(grep '^========' NOTICES.txt)" ] || { echo "The dependencies have changed; run make notices"; exit 1; }
	go vet ./...
	GOARCH=arm64 go vet ./core/model/td
	$(LINT) run ./...

$(LINT):
	GOBIN=$(dir $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

bench:
	@sh .ci/packages build
ifneq ($(wildcard $(BASELINE)),)
	@mkdir -p $(TOOLS)
	gcc -O3 -march=native -o $(TOOLS)/baseline $(BASELINE) -lm
	CRUCIS_BASELINE=$(TOOLS)/baseline go test -run '^$$' -bench Baseline -benchtime 30x ./core/model/catalog
else
	@echo "There is no $(BASELINE), so the models are timed alone."
	go test -run '^$$' -bench Baseline -benchtime 30x ./core/model/catalog
endif
	go test -run '^$$' -bench EveryModel -benchtime 5x ./core/model/catalog
	go test -p 1 -run '^$$' -bench . -benchtime 3s ./core/contrast ./core/fit ./project/... ./plots
	@sh .ci/packages window test
	go test -run '^$$' -bench . -benchtime 1x ./gui

fuzz:
	@for package in $$(go list ./core/... ./project/...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzzminimizetime 20x -fuzztime $${FUZZTIME:-30s} $$package || exit 1; \
		done; \
	done
