VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unreleased)
LINT_VERSION := v2.12.2
LINT := $(or $(shell command -v golangci-lint),bin/tools/golangci-lint)

.PHONY: build install test race lint dist clean

build:
	CGO_ENABLED=0 go build -ldflags "-X main.version=$(VERSION)" -o bin/ ./cmd/induce

install:
	CGO_ENABLED=0 go install -ldflags "-X main.version=$(VERSION)" ./cmd/induce

test:
	scripts/need z3
	go test ./...

race:
	go test -race -short ./check

lint: $(LINT)
	$(LINT) run

bin/tools/golangci-lint:
	GOBIN="$(CURDIR)/bin/tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

dist:
	scripts/dist $(VERSION)

clean:
	rm -rf bin dist
