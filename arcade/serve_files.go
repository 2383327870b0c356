package arcade

import (
	"cmp"
	"fmt"
	"os"

	"example.com/arcade/arcade/internal/admins"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
)

// readFiles is for the start, which any of them can stop.
func (s *server) readFiles() error {
	var errs [3]error
	s.adminKeys, errs[0] = s.readKeys("admins", s.Admins)
	s.memberKeys, errs[1] = s.readKeys("members", s.Members)
	s.blocklist, errs[2] = s.readBlockedWords()
	return cmp.Or(errs[:]...)
}

func (s *server) readKeys(whose, path string) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	keys, err := admins.Read(whose, path)
	if err == nil && len(keys) == 0 {
		s.log.Warn("the file lists no key, so there are no "+whose, "file", path)
	}
	return keys, err
}

func (s *server) readBlockedWords() (list names.Blocklist, err error) {
	if s.BlockedWords == "" {
		return list, nil
	}
	words, err := os.ReadFile(s.BlockedWords)
	if err != nil {
		return list, fmt.Errorf("cannot read the blocked words: %w", err)
	}
	if list, err = names.ReadBlocklist(string(words)); err != nil {
		s.log.Warn("some blocked words block nothing", "file", s.BlockedWords, "err", err)
	}
	return list, nil
}

// reload reads the files again. One that cannot be read changes nothing.
func (s *server) reload(arcade *service.Service) {
	if s.Admins == "" && s.Members == "" && s.BlockedWords == "" {
		s.log.Warn("there is nothing to reload: --admins, --members and --blocked-words are not set")
	}
	s.reloadKeys("admins", s.Admins, arcade.SetAdmins)
	s.reloadKeys("members", s.Members, arcade.SetMembers)
	arcade.EnforceAccess() // only now, since a key may have moved from one file to the other
	if words, err := s.readBlockedWords(); err != nil {
		s.log.Error("the blocked words stay as they were", "err", err)
	} else if s.BlockedWords != "" {
		arcade.SetBlockedWords(words)
		s.log.Info("reloaded the blocked words")
	}
}

func (s *server) reloadKeys(whose, path string, set func([]string)) {
	if keys, err := s.readKeys(whose, path); err != nil {
		s.log.Error("the "+whose+" stay as they were", "err", err)
	} else if path != "" {
		set(keys)
		s.log.Info("reloaded the "+whose, "keys", len(keys))
	}
}
