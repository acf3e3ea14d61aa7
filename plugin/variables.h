// The variables of one work-item, function by function, with their values as JSON.
#pragma once

#include <llvm/IR/IntrinsicInst.h>

#include <functional>

#include "observer.h"

namespace ks::plugin {

class Variables {
 public:
  // Of an address in an address space; "" if it is not worth showing.
  using PointerNamer = std::function<std::string(const std::string& variable, unsigned, std::size_t)>;

  explicit Variables(PointerNamer namePointer) : namePointer_(std::move(namePointer)) {}

  void enterFunction() { frames_.emplace_back(); }
  void leaveFunction() { frames_.pop_back(); }
  void declare(const WorkItem& item, const llvm::DbgDeclareInst& declaration);
  // Its memory may have been another's, in a function that has returned.
  void noteAllocation(const WorkItem& item, std::size_t address);
  void noteStore(const WorkItem& item, std::size_t address);
  // Reads those that have been stored to.
  void refresh(const WorkItem& item);

  // Those that are in scope there and have been given a value.
  std::vector<NamedValue> visibleAt(const llvm::Instruction& instruction) const;

 private:
  struct Variable {
    const llvm::DILocalVariable* declared = nullptr;
    std::size_t address = 0;
    std::optional<unsigned> pointsInto;  // an address space
    std::string value;
  };

  void read(const WorkItem& item, Variable& variable) const;

  PointerNamer namePointer_;
  std::vector<std::vector<Variable>> frames_{1};
  std::set<std::size_t> written_;  // the numbers of private buffers; each variable has its own
  std::set<std::size_t> stale_;
};

}  // namespace ks::plugin
