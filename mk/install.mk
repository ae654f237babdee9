# install, uninstall and dist. PREFIX and DESTDIR are as usual. PROGRAM_PREFIX=cooc- installs the
# programs, their man pages and their completions as cooc-vocab, cooc-pairs and so on.
#
# The programs lie in libexec/cooc under their plain names, laid out as in the build folder, so the
# ones that run others find them whatever the prefix. bin/ holds links.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBEXECDIR ?= $(PREFIX)/libexec
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
DOCDIR ?= $(DATADIR)/doc/cooc
COMPLETIONDIR ?= $(DATADIR)/bash-completion/completions

install: all

install uninstall:
	@$(foreach name,BINDIR LIBEXECDIR DATADIR MANDIR DOCDIR COMPLETIONDIR, \
		$(name)=$(call quoted,$(DESTDIR)$($(name)))) PROGRAM_PREFIX='$(PROGRAM_PREFIX)' \
		mk/install.sh $@ $(BUILD) $(notdir $(ALL_FOLDERS))

VERSION = $(shell sed -n 's/.*define COOC_VERSION "\(.*\)"/\1/p' common/cli/cli.h)

# The archive holds the last commit.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=cooc-$(VERSION)/ -o $(BUILD)/cooc-$(VERSION).tar.gz HEAD

.PHONY: install uninstall dist
