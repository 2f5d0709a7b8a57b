# BASELINE is a C program of the same models, to time them against; see docs/performance.md.
BASELINE ?= ../shared/baseline/plain.c
TOOLS := $(CURDIR)/.tools
LINT_VERSION := v2.12.2
LINT := $(TOOLS)/$(LINT_VERSION)/golangci-lint

.PHONY: run build test lint bench fuzz

run: build
	@sh .ci/packages window
	./crucis

build:
	@sh .ci/packages build
	@echo "Building. The first time takes a few minutes."
	go build -o crucis .

test:
	@sh .ci/packages build window test
	go test -p 1 -timeout 40m ./...

lint: $(LINT)
	@sh .ci/packages build
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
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

fuzz:
	@for package in $$(go list ./core/... ./project/...); do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzzminimizetime 20x -fuzztime $${FUZZTIME:-30s} $$package || exit 1; \
		done; \
	done
