# Makes the host's R compile a package for webR. tools/web sets WEBR_INCLUDE.
WASM = -O1 -fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm
AR = emar
CC = emcc
CXX = em++ -std=gnu++17
CXX11 = em++
CXX17 = em++
CFLAGS = -std=gnu11 -w $(WASM)
CXXFLAGS = -w $(WASM)
CXX11FLAGS = -w $(WASM)
CXX17FLAGS = -w $(WASM)
override ALL_CPPFLAGS = -I"$(WEBR_INCLUDE)" -DNDEBUG $(PKG_CPPFLAGS) $(CLINK_CPPFLAGS)
override SHLIB_LINK = emcc -sSIDE_MODULE=1 -sWASM_BIGINT $(WASM)
override ALL_LIBS = $(PKG_LIBS)
