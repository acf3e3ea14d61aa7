// The hardware report, laid out for a terminal and for a browser: one row a property, one column a device.
#pragma once

#include <string>
#include <vector>

#include "opencl/device_report.h"

namespace ks {

// Long values wrap, so that the table is about `width` characters wide.
std::string deviceTableText(const std::vector<std::string>& headings, const std::vector<DeviceProperty>& rows,
                            std::size_t width);

// A whole page that needs no other file.
std::string deviceTableHtml(const std::vector<std::string>& headings,
                            const std::vector<DeviceProperty>& rows);

}  // namespace ks
