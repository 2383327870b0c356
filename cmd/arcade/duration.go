package main

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/common/model"
)

// durations lets every flag that is a length of time take days and weeks too, in any letter case.
func durations() kong.Option {
	return kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		var typed string
		if err := ctx.Scan.PopValueInto("duration", &typed); err != nil {
			return err
		}
		length, err := parseDuration(typed)
		target.SetInt(int64(length))
		return err
	}))
}

func parseDuration(typed string) (time.Duration, error) {
	text := strings.ToLower(strings.Join(strings.Fields(typed), ""))
	if length, err := time.ParseDuration(text); err == nil {
		return length, nil
	}
	if length, err := model.ParseDuration(text); err == nil {
		return time.Duration(length), nil
	}
	return 0, fmt.Errorf("%q is not a time with its unit, like 90s, 10m, 2h or 30d", typed)
}
