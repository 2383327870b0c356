package e2e_test

import (
	"testing"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestMain(m *testing.M) { arcadetest.Main(m) }
