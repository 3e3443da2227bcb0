package driver

import "testing"

func TestCheckGo(t *testing.T) {
	defer func(was string) { BuiltWith = was }(BuiltWith)
	BuiltWith = "go1.26.2 X:jsonv2"
	for goVersion, newer := range map[string]bool{
		"": false, "go1.9": false, "go1.24.13": false, "go1.26.8": false, "go1.26.8-X:jsonv2": false,
		"go1.27.0": true, "go1.27rc1": true, "devel go1.27-0a1b2c": true, "go1.100-devel_0a1b2c": true,
	} {
		if err := CheckGo(goVersion); (err != nil) != newer {
			t.Errorf("%q: got %v", goVersion, err)
		}
	}
}
