package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
)

// Run checks the packages that the patterns or files name, or without any, those of every module below the directory.
func Run(opts Options) (*Report, error) {
	session, err := load.Open(opts.Config)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	files, err := session.NamedFiles()
	if err != nil {
		return nil, err
	}
	builds, unloaded := opts.builds(session, files)
	report, errs := opts.runAll(builds)
	report.Failures = append(report.Failures, unloaded...)
	switch {
	case len(errs) > 0 && len(errs) == len(builds):
		return nil, errors.Join(errs...)
	case len(files) == 0 && len(report.Targets) == 0 && len(report.Failures) == 0:
		return nil, errors.New(`"./..." matched no packages`)
	}
	report.Overlay = session.Overlay
	if len(opts.Patterns) > 0 && len(files) == 0 {
		_, report.LeftOut = report.partition(session, opts.Dir)
	}
	opts.Excluded.dropFrom(report)
	if opts.Repository != "" {
		report.checked, report.unchecked = report.partition(session, opts.Repository)
	}
	return report, nil
}

func (opts Options) builds(session *load.Session, files []string) ([]load.Config, []load.Failure) {
	if len(files) == 0 {
		return session.Builds(opts.Excluded.Has)
	}
	builds, unbuilt := session.BuildsOfFiles(slices.DeleteFunc(slices.Clone(files), opts.Excluded.Has))
	if opts.SkipUnbuilt {
		return builds, nil
	}
	return builds, unbuilt
}

// partition divides the modules below root into those that have a target and the rest.
func (r *Report) partition(session *load.Session, root string) (checked, unchecked []load.Module) {
	modules, _ := session.Modules(root) // a folder that cannot be read holds no target
	for _, m := range modules {
		if m.IsOneOf(r.modules) {
			checked = append(checked, m)
		} else {
			unchecked = append(unchecked, m)
		}
	}
	return checked, unchecked
}

// RunIn checks the packages in the directories, whatever modules they are in.
// With whole, it checks the rest of those modules too, and so finds stale ignore comments.
func RunIn(opts Options, dirs []string, whole bool) (*Report, error) {
	session, err := load.Open(opts.Config)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	builds := session.BuildsOf(dirs, "")
	if whole {
		builds = widened(builds)
	}
	report, _ := opts.runAll(builds)
	return report, nil
}

// widened adds the rest of its module or workspace to each build.
func widened(builds []load.Config) []load.Config {
	for i := range builds {
		if all, err := builds[i].Whole(); err == nil { // or else the build will fail, and say why
			builds[i].Patterns = append(builds[i].Patterns, all.Patterns...)
		}
	}
	return builds
}

// runAll goes on after a build that cannot be loaded, which is both a failure and one of the errors.
func (opts Options) runAll(builds []load.Config) (all *Report, errs []error) {
	all = &Report{whole: true}
	for _, build := range builds {
		r, err := opts.run(build)
		if err != nil {
			r, errs = &Report{Failures: []load.Failure{build.Failure(err)}}, append(errs, err)
		}
		all.add(r)
		all.Targets = append(all.Targets, r.Targets...)
		all.modules = append(all.modules, r.modules...)
		all.whole = all.whole && r.whole
		all.TooOld = cmp.Or(all.TooOld, r.TooOld)
	}
	slices.Sort(all.Targets)
	slices.SortStableFunc(all.Findings, compareFindings)
	return all, errs
}
